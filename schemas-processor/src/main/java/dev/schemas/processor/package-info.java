/** The annotation processor. It reads declarations into a model, checks the model, and writes code and DDL from it. */
@NullMarked
package dev.schemas.processor;

import org.jspecify.annotations.NullMarked;
