package dev.schemas.processor.internal.read;

import javax.lang.model.element.Element;
import javax.lang.model.type.TypeMirror;

/**
 * A component as the compiler shows it.
 *
 * @param site where its mistakes are reported
 * @param access what follows the dot to read it
 * @param comment its Javadoc as plain text; may be empty
 */
record Member(String name, TypeMirror type, Element site, Marks marks, String access, String comment) {}
