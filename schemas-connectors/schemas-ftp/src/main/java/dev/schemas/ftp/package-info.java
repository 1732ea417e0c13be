/** Makes {@code ftp://} locations work. There is nothing here to call. */
@NullMarked
package dev.schemas.ftp;

import org.jspecify.annotations.NullMarked;
