# One line for each target.
xmlassay_add_fuzzer(chunking)
xmlassay_add_fuzzer(encoding)
xmlassay_add_fuzzer(liberal)
xmlassay_add_fuzzer(round_trip)
xmlassay_add_fuzzer(strict)
