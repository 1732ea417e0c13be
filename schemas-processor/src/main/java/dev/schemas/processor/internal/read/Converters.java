package dev.schemas.processor.internal.read;

import dev.schemas.annotation.Converter;
import dev.schemas.processor.internal.model.Mistake;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/** Checks the class that a {@code @Convert} names. */
final class Converters {
    /** A converter between {@code value} and {@code stored}. */
    record Found(TypeElement type, TypeMirror value, TypeMirror stored) {
        String name() {
            return type.getSimpleName().toString();
        }
    }

    private Converters() {}

    static Found read(Context context, Element site, Marks.Mark convert) {
        TypeMirror named = convert.required("value", TypeMirror.class);
        if (named.getKind() != TypeKind.DECLARED) {
            throw new Unresolved(site);
        }
        TypeElement type = (TypeElement) context.types().asElement(named);
        context.requireNameable(type, site);
        boolean constructible = !type.getModifiers().contains(Modifier.ABSTRACT)
                && !Access.isInner(type)
                && ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
                        .anyMatch(constructor -> constructor.getParameters().isEmpty()
                                && Access.reaches(context.elements(), context.type(), constructor)
                                && !Access.throwsChecked(context.environment(), constructor));
        if (!constructible) {
            String what = "must be a concrete, static class with an accessible constructor that takes nothing";
            throw context.abandon(Mistake.BAD_CONVERTER, site, type.getSimpleName(), what);
        }
        List<? extends TypeMirror> arguments = argumentsOf(context.types(), type.asType());
        if (arguments.size() != 2 || !type.getTypeParameters().isEmpty()) {
            String what = "must implement Converter for two exact types";
            throw context.abandon(Mistake.BAD_CONVERTER, site, type.getSimpleName(), what);
        }
        return new Found(type, arguments.get(0), arguments.get(1));
    }

    private static List<? extends TypeMirror> argumentsOf(Types types, TypeMirror type) {
        if (types.asElement(type) instanceof TypeElement element
                && element.getQualifiedName().contentEquals(Converter.class.getName())) {
            return ((DeclaredType) type).getTypeArguments();
        }
        for (TypeMirror parent : types.directSupertypes(type)) {
            List<? extends TypeMirror> arguments = argumentsOf(types, parent);
            if (!arguments.isEmpty()) {
                return arguments;
            }
        }
        return List.of();
    }
}
