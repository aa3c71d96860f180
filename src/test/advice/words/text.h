unsigned next_random(void);
int is_letter(int c);
int to_lower(int c);
