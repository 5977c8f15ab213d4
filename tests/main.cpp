#define BOOST_TEST_MODULE mindstack
#include <boost/test/unit_test.hpp>
