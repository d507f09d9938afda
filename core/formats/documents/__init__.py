"""Which of the files and folders that a user gives make one document."""
