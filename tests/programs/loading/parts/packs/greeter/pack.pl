name(greeter).
version('1.2.0').
