add_test(NAME sandbox_portable COMMAND test_sandbox --run_test=a_scene_has_one_hash_however_it_is_run)
set_tests_properties(sandbox_portable PROPERTIES ENVIRONMENT MINDSTACK_SIMD=portable)

# Their inspectors look at every agent in every tick of many runs.
set_source_files_properties(audit_test.cpp colony_test.cpp DIRECTORY .. PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O2>)
