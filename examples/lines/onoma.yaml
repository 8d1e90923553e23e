source: english.txt
language: es
