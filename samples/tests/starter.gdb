# It goes towards him, and away in fright.
# Run it in this folder: ghostdbg --batch -x starter.gdb
game maze "./fork.txt" lambdaman "still" ghost "../starter.g"
place ghost 0 9,3 up
place lambdaman 4,3
move
assert $dir == left

place ghost 0 9,3 up
place lambdaman 9,1
move
assert $dir == up

game maze "./fork.txt" lambdaman "greedy" ghost "../starter.g"
catch fright
continue
delete
move
place ghost 0 9,3 right
place lambdaman 9,1
move
assert $vitality == FRIGHT && $dir == down
