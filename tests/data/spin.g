; Spends its budget from its third run on.
%runs :: [0]
    inc %runs
    jlt done, %runs, 3
again:
    inc c
    jmp again
done:
    hlt
