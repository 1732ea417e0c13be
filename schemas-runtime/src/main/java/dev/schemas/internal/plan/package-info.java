/** The plan: a serializable tree of steps that knows each step's row type and does not run anything. */
@NullMarked
package dev.schemas.internal.plan;

import org.jspecify.annotations.NullMarked;
