package dev.schemas.processor.internal.read;

import dev.schemas.processor.internal.model.Findings;
import dev.schemas.processor.internal.model.Mistake;
import java.util.Set;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;

/** Finds annotations for components on members of a type that is no schema, where they would do nothing. */
public final class Strays {
    private static final Set<String> FOR_OTHER_PLACES = Set.of("Schema", "Pipeline", "Generated", "Code");

    private Strays() {}

    public static void check(TypeElement annotation, RoundEnvironment round, Findings findings) {
        if (FOR_OTHER_PLACES.contains(annotation.getSimpleName().toString())) {
            return;
        }
        for (VariableElement field : ElementFilter.fieldsIn(round.getElementsAnnotatedWith(annotation))) {
            Element holder = field.getEnclosingElement();
            // A class without @Schema may still pass its fields on to one that has it.
            if (holder != null && holder.getKind() == ElementKind.RECORD && !Declarations.isMarked(holder)) {
                findings.add(
                        Mistake.WITHOUT_SCHEMA,
                        field,
                        annotation.getSimpleName(),
                        holder.getSimpleName() + " is not marked @Schema");
            }
        }
    }
}
