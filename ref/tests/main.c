#include "suites.h"

int main(void)
{
    static const struct {
        const char *name;
        void (*add)(TCase *tests);
    } cases[] = {{"containers", add_container_tests},
                 {"errors", add_error_tests},
                 {"bombs", add_bomb_tests},
                 {"properties", add_property_tests},
                 {"scan", add_scan_tests},
                 {"streaming", add_streaming_tests}};
    Suite *suite = suite_create("xmlref");
    for (size_t i = 0; i < LENGTH(cases); i++) {
        TCase *tests = tcase_create(cases[i].name);
        tcase_set_timeout(tests, 300);
        cases[i].add(tests);
        suite_add_tcase(suite, tests);
    }
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed != 0;
}
