# The whole program runs on the processor's best kernels. These are the others.
foreach(kernels portable sse4 avx2)
  add_test(NAME sandbox_${kernels} COMMAND test_sandbox --run_test=a_scene_has_one_hash_however_it_is_run)
  set_tests_properties(sandbox_${kernels} PROPERTIES ENVIRONMENT MINDSTACK_SIMD=${kernels})
endforeach()

# Their inspectors look at every agent in every tick of many runs.
set_source_files_properties(audit_test.cpp colony_test.cpp DIRECTORY .. PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O2>)
