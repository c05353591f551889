STEP = 6
jmp step
step: add a, %step
int 0
hlt
