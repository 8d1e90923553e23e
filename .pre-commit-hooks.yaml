- id: onoma
  name: onoma
  description: Check the names in a translation
  language: python
  entry: onoma check
  # A change to one file, to the table or to the source can bring findings in any other file.
  pass_filenames: false
  files: (?i)\.(usfm|sfm|ptx|usx|usj|codex|po|xlf|xliff|sdlxliff|mqxliff|mxliff|tmx|json|ts|arb|yaml|yml|xml|properties|srt|vtt|md|markdown|txt|csv|tsv|xlsx|tbx|vrs)$
