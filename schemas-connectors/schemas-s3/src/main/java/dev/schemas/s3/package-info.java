/** Makes {@code s3://} locations work. There is nothing here to call. */
@NullMarked
package dev.schemas.s3;

import org.jspecify.annotations.NullMarked;
