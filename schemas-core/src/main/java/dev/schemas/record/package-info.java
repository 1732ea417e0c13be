/** What generated schema classes extend and call. */
@NullMarked
package dev.schemas.record;

import org.jspecify.annotations.NullMarked;
