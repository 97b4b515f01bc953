"""El informe. Los datos van en un solo sentido, y cada paso solo usa los anteriores.

| Paso | Módulos | Resultado |
| --- | --- | --- |
| leer | ``sources`` | ``Given``, las columnas como llegan |
| comprobar | ``checking``, ``cases`` | ``Cases`` |
| analizar | ``measuring``, ``subgroups``, ``analysis`` | ``Analysis``, con todos los números |
| redactar | ``findings``, ``verdicts``, ``sections`` y los apartados que reúne | un ``Document`` |
| escribir | ``records`` y ``course_lib.documents`` | tablas, JSON y cada formato |
"""

from .result import Report, report
from .subgroup_result import SubgroupReport, by_subgroup

__all__ = ["Report", "SubgroupReport", "by_subgroup", "report"]
