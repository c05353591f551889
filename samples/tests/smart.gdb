# It scatters for 32 runs out of every 128, and starts again when it is sent home.
# Run it in this folder: ghostdbg --batch -x smart.gdb
game maze "./field.txt" lambdaman "none" ghost "../smart.g"
set $scattered = 0
break scatter ghost 0
commands
  silent
  set $scattered = $scattered + 1
  continue
end
tbreak main ghost 0 if $runs == 257
continue
assert $scattered == 64
delete
move 50
place ghost 0 13,13
move
assert %clock == 1

# Each ghost has a corner of its own.
game maze "bundled:grid" lambdaman "none" ghost "../smart.g"
goto 200
ghost 0
assert %target_x == 0 && %target_y == 0
ghost 1
assert %target_x == 255 && %target_y == 0
ghost 2
assert %target_x == 0 && %target_y == 255
ghost 3
assert %target_x == 255 && %target_y == 255

game maze "./field.txt" lambdaman "still" ghost "../smart.g"
source table.gdb
