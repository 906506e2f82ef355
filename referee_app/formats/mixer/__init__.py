"""A mixer: people come alone, are seated afresh in every round, and are ranked one by one."""
