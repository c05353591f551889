# It keeps out of an empty dead end, enters one that he is in, and runs from him in fright.
# Run it in this folder: ghostdbg --batch -x hunter.gdb
game maze "./fork.txt" lambdaman "still" ghost "../hunter.g"
place ghost 1 9,5
place ghost 0 9,3 up
place lambdaman 1,3
move
assert $dir == up

# Now he is in it.
place ghost 0 9,3 up
place lambdaman 4,3
move
assert $dir == left

game maze "./fork.txt" lambdaman "greedy" ghost "../hunter.g"
catch fright
continue
delete
move
place ghost 0 9,3 right
place lambdaman 9,1
move
assert $vitality == FRIGHT && $dir == down
