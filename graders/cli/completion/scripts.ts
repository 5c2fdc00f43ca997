// Users copy these scripts into their own files, so the scripts hold nothing that a release may
// change. Each passes the words so far to `katabook completion SHELL --`, which prints a line for
// each completion: the word, a tab, and its description. On no output or an error, the shell
// completes file names. (yargs's own scripts guess the shell from $SHELL and let errors onto the
// screen.)

export const SCRIPTS = {
  // The bash that macOS ships is 3.2, which has no mapfile.
  bash: `_katabook() {
  local offer meaning
  COMPREPLY=()
  while IFS=$'\\t' read -r offer meaning; do
    [[ \${COMP_WORDS[COMP_CWORD]} == [\\"\\']* ]] || printf -v offer %q "$offer"
    COMPREPLY+=("$offer")
  done < <(katabook completion bash -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _katabook katabook
`,
  zsh: `_katabook() {
  local -a offers
  offers=(\${(f)"$(katabook completion zsh -- "\${(@)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"})
  offers=("\${(@)offers//:/\\\\:}")
  offers=("\${(@)offers/$'\\t'/:}")
  _describe katabook offers || _default
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit -i; }
compdef _katabook katabook
`,
  fish: `function __katabook_complete
  set -l current (commandline -ct)
  set -l words (commandline -opc) "$current"
  set -l offers (katabook completion fish -- $words[2..-1] 2>/dev/null)
  string join \\n -- $offers; or set -q offers[1]; or __fish_complete_path "$current"
end
complete -c katabook -f -a '(__katabook_complete)'
`,
};

export type Shell = keyof typeof SCRIPTS;
