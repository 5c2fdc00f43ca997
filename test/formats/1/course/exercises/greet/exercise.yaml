languages:
  shell: { files: [greet.sh], extensions: [.inc], build: 'sh -n {main}', run: 'sh {main}' }
