import { type Command, command, EXIT } from '../command';
import { completionsFor } from '../completion/candidates';
import { SCRIPTS, type Shell } from '../completion/scripts';
import { required, word } from '../parameters';

export function completionOf(commands: () => Command[]): Command {
  return command({
    name: 'completion',
    summary: 'Print the script that completes commands in a shell',
    positionals: {
      shell: { ...required(word('Your shell')), choices: Object.keys(SCRIPTS) as Shell[] },
    },
    options: {},
    takesRest: true,
    withoutJson: '"completion" prints a script',
    examples: {
      'Complete in bash, from the next terminal on': 'bash >> ~/.bashrc',
      'In zsh': 'zsh >> ~/.zshrc',
      'In fish': 'fish > ~/.config/fish/completions/katabook.fish',
    },

    async run({ shell, '--': typed }, context) {
      if (!typed) {
        context.say(SCRIPTS[shell]);
        return EXIT.success;
      }
      for (const { word, meaning } of completionsFor(typed, commands(), context.terminal))
        context.say(meaning ? `${word}\t${meaning}\n` : `${word}\n`);
      return EXIT.success;
    },
  });
}
