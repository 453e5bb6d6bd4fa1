language: c
fuzzing_engines: [libfuzzer, afl]
sanitizers: [address, undefined, memory]
