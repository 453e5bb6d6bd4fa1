file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/options[.]c$")
add_executable(xmlref ${sources})
target_link_libraries(xmlref PRIVATE xmlref_options xmlref_extract xmlref_html xmlref_validate
                                     xmlref_catalog xmlref_gzip Threads::Threads)
