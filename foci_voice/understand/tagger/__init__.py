"""The learned part: what each clause is for, and what each mention is."""
