/** Help for the tests of pipelines and formats, with any test framework. */
@NullMarked
package dev.schemas.testing;

import org.jspecify.annotations.NullMarked;
