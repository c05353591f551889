# Each ghost takes its best-ranked way that is nearer to him, or else its best-ranked way.
# Run it in this folder: ghostdbg --batch -x mc10.gdb
game maze "bundled:grid" lambdaman "still" ghost "../mc10.g"

ghost 0
move
place ghost 0 7,7 right
place lambdaman 16,13
move
assert $dir == right
place ghost 0 7,7 right
place lambdaman 1,7
move
assert $dir == up

ghost 1
move
place ghost 1 7,7 right
place lambdaman 16,13
move
assert $dir == down
place ghost 1 7,7 right
place lambdaman 1,7
move
assert $dir == down

ghost 2
move
place ghost 2 7,7 right
place lambdaman 16,13
move
assert $dir == down
place ghost 2 7,7 right
place lambdaman 1,7
move
assert $dir == up

ghost 3
move
place ghost 3 7,7 right
place lambdaman 16,13
move
assert $dir == down
place ghost 3 7,7 right
place lambdaman 1,7
move
assert $dir == down
