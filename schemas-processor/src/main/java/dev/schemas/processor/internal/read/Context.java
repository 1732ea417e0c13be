package dev.schemas.processor.internal.read;

import com.palantir.javapoet.TypeName;
import dev.schemas.processor.internal.model.Findings;
import dev.schemas.processor.internal.model.Mistake;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** What the readers of one declaration share. */
record Context(ProcessingEnvironment environment, Declarations declarations, TypeElement type, Findings findings) {
    Elements elements() {
        return environment.getElementUtils();
    }

    Types types() {
        return environment.getTypeUtils();
    }

    /** Reports a mistake, and returns the signal to give up on the component. */
    Abandoned abandon(Mistake mistake, Element site, Object... arguments) {
        findings.add(mistake, site, arguments);
        return new Abandoned();
    }

    void requireNameable(TypeElement used, Element site) {
        if (!Access.names(elements(), type, used)) {
            boolean near = elements().getPackageOf(used).equals(elements().getPackageOf(type));
            String remedy = near ? "it and the classes around it must not be private" : "make it public";
            throw abandon(Mistake.NOT_ACCESSIBLE, site, used.getSimpleName(), remedy);
        }
    }

    /** Spells a type as its author would: {@code List<String>}. */
    static String show(TypeMirror type) {
        return TypeName.get(type).toString().replaceAll("\\b(?:[a-z_][\\w$]*\\.)++", "");
    }
}
