# The fuzz targets use this library too.
add_library(html_properties STATIC html_properties.c)
target_link_libraries(html_properties PUBLIC xmlref_html xmlref_properties)
target_include_directories(html_properties PUBLIC .)

xmlassay_add_check(html_unit LABEL unit LIBRARIES html_properties SOURCES test_library.c)
xmlassay_add_pytest(html_commands LABEL unit FILES test_html_command.py test_html_grammar.py)
xmlassay_add_pytest(html_article LABEL conformance FILES test_html_article.py NEEDS XMLASSAY_SOURCES)
xmlassay_add_pytest(html_pages LABEL conformance FILES test_html_pages.py)
xmlassay_add_pytest(html_marpa LABEL differential FILES test_html_marpa.py)

pkg_check_modules(HTML_PEER QUIET libxml-2.0)
add_executable(html_speed EXCLUDE_FROM_ALL speed.c)
target_include_directories(html_speed SYSTEM PRIVATE ${HTML_PEER_INCLUDE_DIRS})
target_link_libraries(html_speed PRIVATE xmlref_html ${CMAKE_DL_LIBS})
set_target_properties(html_speed PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
