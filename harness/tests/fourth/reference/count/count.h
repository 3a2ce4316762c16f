int count_marks(char cells[10], char mark);
