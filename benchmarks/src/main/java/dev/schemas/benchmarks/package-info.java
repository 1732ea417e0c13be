/** Times whole jobs against other libraries, each in a JVM of its own, and verifies every result by a checksum. */
@NullMarked
package dev.schemas.benchmarks;

import org.jspecify.annotations.NullMarked;
