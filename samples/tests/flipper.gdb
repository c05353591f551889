# It asks for up on an even x, and down on an odd one.
# Run it in this folder: ghostdbg --batch -x flipper.gdb
game maze "./field.txt" lambdaman "still" ghost "../flipper.ghc"
place ghost 0 6,7 right
move
assert $dir == up
place ghost 0 7,7 right
move
assert $dir == down
