" The assembly language of ghostdbg's ghosts; see ghostdbg(7).
if exists('b:current_syntax')
  finish
endif

syntax case ignore
syntax iskeyword @,48-57,_,!,<,>,-,%,$,@-@,.
syntax keyword ghostInstruction mov inc dec add sub mul div and or xor int
syntax keyword ghostJump jlt jeq jgt jmp jne jle jge hlt
syntax keyword ghostDefine def .def %def const .const alias equ
" These are keywords only where an instruction could stand, and not as the name of a label or a definition.
let s:head = '\%(\%(^\|:\)\s*\)\@80<=\.\=\%('
let s:tail = '\)\>\%(\s*[:=]\|\s\+equ\>\)\@!'
execute 'syntax match ghostJump /' . s:head . 'if\|else\|endif\|while\|endwhile\|break\|continue\|call\|ret' . s:tail . '/'
execute 'syntax match ghostDefine /' . s:head . 'var\|table\|set\|proc\|endp\|macro\|endm\|rept\|endr\|include\|assert' . s:tail . '/'
syntax keyword ghostConstant up right down left wall empty pill power_pill fruit lambdaman_start ghost_start
syntax keyword ghostConstant standard fright invisible
syntax match ghostConstant /\%(\<int\s\+\)\@20<=\%(request\|lambdaman\|index\|home\|position\|state\|square\|print\)\>/
syntax match ghostString /"[^"]*"/
syntax keyword ghostRegister a b c d e f g h pc
syntax match ghostNumber /\<\%(0x\x\+\|-\=\d\+\)\>/
syntax match ghostName /[%$\\]\k\+/
syntax match ghostDefine /::\|[<>!=]\@1<!==\@!/
syntax match ghostLabel /\k\+:\%(:\)\@!/
syntax match ghostComment /;.*/ contains=@Spell

highlight default link ghostInstruction Statement
highlight default link ghostJump Conditional
highlight default link ghostDefine PreProc
highlight default link ghostRegister Type
highlight default link ghostConstant Constant
highlight default link ghostString String
highlight default link ghostNumber Number
highlight default link ghostName Identifier
highlight default link ghostLabel Function
highlight default link ghostComment Comment

let b:current_syntax = 'ghost'
