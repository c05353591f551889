; Counts its runs, and keeps the last four counts in a table.
%count :: [7]
%slot :: h
TABLE = 16

start:
    inc %count
    mov %slot, %count
    and %slot, 3
    add %slot, TABLE
store:
    mov [%slot], %count
    mov a, 3
ask:
    int 0
    hlt
