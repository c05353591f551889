# Puts the ghost in the middle of the field, chasing, as if it had walked there.
place ghost 0 7,7
set var %last_x = 7
set var %last_y = 7
set var %clock = 40
