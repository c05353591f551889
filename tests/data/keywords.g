LEFT = 3
FRIGHT = 1
jmp left
fright: hlt
left: mov a, %left
int 0
hlt
