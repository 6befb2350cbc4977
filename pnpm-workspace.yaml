packages:
  - packages/*
  - apps/*
