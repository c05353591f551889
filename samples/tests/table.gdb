# The direction table, over all signs, ties and zeros. A ghost's own script sources this.

# dx 3, dy 2
source centre.gdb
place lambdaman 10,9
until aimed
assert (%alpha + %phi) / 2 % 4 == right
assert (%alpha + 256 - %phi) / 2 % 4 == down
move
assert %primary == right

# dx 2, dy 3
source centre.gdb
place lambdaman 9,10
until aimed
assert (%alpha + %phi) / 2 % 4 == down
assert (%alpha + 256 - %phi) / 2 % 4 == right
move
assert %primary == down

# dx 2, dy 2
source centre.gdb
place lambdaman 9,9
until aimed
assert (%alpha + %phi) / 2 % 4 == down
assert (%alpha + 256 - %phi) / 2 % 4 == right
move
assert %primary == down

# dx 3, dy -2
source centre.gdb
place lambdaman 10,5
until aimed
assert (%alpha + %phi) / 2 % 4 == right
assert (%alpha + 256 - %phi) / 2 % 4 == up
move
assert %primary == right

# dx 2, dy -3
source centre.gdb
place lambdaman 9,4
until aimed
assert (%alpha + %phi) / 2 % 4 == up
assert (%alpha + 256 - %phi) / 2 % 4 == right
move
assert %primary == up

# dx 2, dy -2
source centre.gdb
place lambdaman 9,5
until aimed
assert (%alpha + %phi) / 2 % 4 == up
assert (%alpha + 256 - %phi) / 2 % 4 == right
move
assert %primary == up

# dx -3, dy 2
source centre.gdb
place lambdaman 4,9
until aimed
assert (%alpha + %phi) / 2 % 4 == left
assert (%alpha + 256 - %phi) / 2 % 4 == down
move
assert %primary == left

# dx -2, dy 3
source centre.gdb
place lambdaman 5,10
until aimed
assert (%alpha + %phi) / 2 % 4 == down
assert (%alpha + 256 - %phi) / 2 % 4 == left
move
assert %primary == down

# dx -2, dy 2
source centre.gdb
place lambdaman 5,9
until aimed
assert (%alpha + %phi) / 2 % 4 == down
assert (%alpha + 256 - %phi) / 2 % 4 == left
move
assert %primary == down

# dx -3, dy -2
source centre.gdb
place lambdaman 4,5
until aimed
assert (%alpha + %phi) / 2 % 4 == left
assert (%alpha + 256 - %phi) / 2 % 4 == up
move
assert %primary == left

# dx -2, dy -3
source centre.gdb
place lambdaman 5,4
until aimed
assert (%alpha + %phi) / 2 % 4 == up
assert (%alpha + 256 - %phi) / 2 % 4 == left
move
assert %primary == up

# dx -2, dy -2
source centre.gdb
place lambdaman 5,5
until aimed
assert (%alpha + %phi) / 2 % 4 == up
assert (%alpha + 256 - %phi) / 2 % 4 == left
move
assert %primary == up

# dx 3, dy 0
source centre.gdb
place lambdaman 10,7
until aimed
assert (%alpha + %phi) / 2 % 4 == right
assert (%alpha + 256 - %phi) / 2 % 4 == up
move
assert %primary == right

# dx -3, dy 0
source centre.gdb
place lambdaman 4,7
until aimed
assert (%alpha + %phi) / 2 % 4 == left
assert (%alpha + 256 - %phi) / 2 % 4 == up
move
assert %primary == left

# dx 0, dy 3
source centre.gdb
place lambdaman 7,10
until aimed
assert (%alpha + %phi) / 2 % 4 == down
assert (%alpha + 256 - %phi) / 2 % 4 == right
move
assert %primary == down

# dx 0, dy -3
source centre.gdb
place lambdaman 7,4
until aimed
assert (%alpha + %phi) / 2 % 4 == up
assert (%alpha + 256 - %phi) / 2 % 4 == right
move
assert %primary == up
