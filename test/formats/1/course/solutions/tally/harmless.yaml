- file: tally.py
  in: Tally.add
  from: 'raise ValueError("negative")'
  to: ['raise ValueError("")']
  occurrence: 1
  reason: The message is left open.
