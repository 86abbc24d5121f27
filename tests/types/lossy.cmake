# As on macOS, whose GL has no BC7.
add_test(NAME types/lossy_without_bc7 COMMAND ${with_display} $<TARGET_FILE:test_types_lossy>)
set_tests_properties(types/lossy_without_bc7 PROPERTIES SKIP_RETURN_CODE 77
    ENVIRONMENT "MESA_GL_VERSION_OVERRIDE=4.1;MESA_EXTENSION_OVERRIDE=-GL_ARB_texture_compression_bptc")
