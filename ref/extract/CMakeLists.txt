xmlref_add_layer(extract USES xmlref_html
  SOURCES date.c entries.c feed.c feed_writers.c link.c path.c readable.c select.c tree.c
          vocabulary.c)

target_sources(xmlref PRIVATE ../cli/csv.c ../cli/feed.c ../cli/select.c ../cli/spool.c)
target_link_libraries(xmlref PRIVATE xmlref_extract)

if(XMLASSAY_TESTS)
  add_subdirectory(tests)
endif()
