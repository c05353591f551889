# It takes the secondary direction when the primary one is a wall.
# Run it in this folder: ghostdbg --batch -x idiot.gdb
game maze "./field.txt" lambdaman "still" ghost "../idiot.g"
source table.gdb

game maze "./fork.txt" lambdaman "still" ghost "../idiot.g"
place ghost 0 4,1 right
set var %last_x = 4
set var %last_y = 1
set var %clock = 24
until take_secondary
assert $runs == 1 && %primary == down && %secondary == right
