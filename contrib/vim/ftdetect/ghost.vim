" Vim gives *.g to PCCTS grammars, so only one that looks like a ghost is taken.
autocmd BufNewFile,BufRead *.ghc set filetype=ghost
autocmd BufRead *.g if search('\c^\s*\(\S\+:\s*\)\=\(hlt\|int\s\+\d\)\>', 'nw') | set filetype=ghost | endif
