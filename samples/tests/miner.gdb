# It always asks for down.
# Run it in this folder: ghostdbg --batch -x miner.gdb
game maze "./field.txt" lambdaman "still" ghost "../miner.ghc"
move
assert $y == 8
move 9
assert a == down
