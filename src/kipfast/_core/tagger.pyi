REACH: int
