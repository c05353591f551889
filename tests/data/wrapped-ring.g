var runs
    inc runs
    include "ring.ghc"
