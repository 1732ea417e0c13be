/** The rules of the verbs: each checks its arguments against the input's row type, and builds plan nodes. */
@NullMarked
package dev.schemas.internal.step;

import org.jspecify.annotations.NullMarked;
