var turns
    inc turns
    assert turns != 3
    if turns == 2
        assert $ghost == 1
    endif
    hlt
