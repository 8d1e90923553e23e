- id: onoma
  name: onoma
  description: Check the names in translation files
  entry: onoma check
  language: python
  # Plain text is left out, since most of it is no translation. Set `files` to include yours.
  files: (?i)\.(usfm|sfm|usx|po|xlf|xliff)$
  # Each run learns from the whole project, so one run serves all files.
  require_serial: true
