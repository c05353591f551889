# It counts its moves in each direction, and asks for the least used.
# Run it in this folder: ghostdbg --batch -x fickle.gdb
game maze "./field.txt" lambdaman "still" ghost "../fickle.ghc"
move 9
assert [0] + [1] + [2] + [3] == 8
set var [0] = 9
set var [1] = 9
set var [2] = 9
set var [3] = 1
move
assert a == left
