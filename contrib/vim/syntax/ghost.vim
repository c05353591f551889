" The assembly language of ghostdbg's ghosts; see ghostdbg(7).
if exists('b:current_syntax')
  finish
endif

syntax case ignore
syntax iskeyword @,48-57,_,!,<,>,-,%,$,@-@,.
syntax keyword ghostInstruction mov inc dec add sub mul div and or xor int
syntax keyword ghostJump jlt jeq jgt jmp hlt
syntax keyword ghostDefine def .def %def const .const alias equ
syntax keyword ghostRegister a b c d e f g h pc
syntax match ghostNumber /\<\%(0x\x\+\|-\=\d\+\)\>/
syntax match ghostName /[%$]\k\+/
syntax match ghostDefine /::\|=/
syntax match ghostLabel /\k\+:\%(:\)\@!/
syntax match ghostComment /;.*/ contains=@Spell

highlight default link ghostInstruction Statement
highlight default link ghostJump Conditional
highlight default link ghostDefine PreProc
highlight default link ghostRegister Type
highlight default link ghostNumber Number
highlight default link ghostName Identifier
highlight default link ghostLabel Function
highlight default link ghostComment Comment

let b:current_syntax = 'ghost'
