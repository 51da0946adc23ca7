" The results of a run. Rows that are not Prolog get their colours from the plugin.

if exists('b:current_syntax')
  finish
endif
let b:current_syntax = 'resolvent'

syntax match ResolventVariable /\<[A-Z_]\w*\ze\s[=↦]\s/
syntax match ResolventGuide /^\%(+\d\+ \)\=\%(│ \)\+/
syntax match ResolventSuccess /✓/
syntax match ResolventError /[✗✂]/
syntax match ResolventNote /\S\+\.\%(pl\|plt\|pro\|prolog\):\d\+/

highlight default link ResolventQuery Title
highlight default link ResolventVariable Identifier
highlight default link ResolventOutput String
highlight default link ResolventGuide NonText
highlight default link ResolventNote Comment
highlight default link ResolventSuccess DiagnosticOk
highlight default link ResolventWarning DiagnosticWarn
highlight default link ResolventError DiagnosticError
highlight default link ResolventPlace Visual
