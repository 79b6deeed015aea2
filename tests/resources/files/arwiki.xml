<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="ar">
  <siteinfo><namespaces>
    <namespace key="0"/><namespace key="1">نقاش</namespace>
    <namespace key="10">قالب</namespace><namespace key="14">تصنيف</namespace>
  </namespaces></siteinfo>
  <page><title>أسد</title><ns>0</ns>
    <revision><text xml:space="preserve">من أقارب [[نمر|النمر]] و[[قط]]. [[أسد]] [[تصنيف:سنوريات]] [[تصنيف:بذرة حيوان]]</text></revision></page>
  <page><title>نمر</title><ns>0</ns>
    <revision><text xml:space="preserve">أكبر من [[هر#الحجم|الهر]] ويشبه [[أسد]]. [[Category:سنوريات|نمر]] [[تصنيف:للمراجعة]]</text></revision></page>
  <page><title>قط</title><ns>0</ns>
    <revision><text xml:space="preserve">يخافه الفأر ويطارده [[كلب]]. &lt;!-- [[سيارة]] --&gt; [[ تصنيف : قطط ]] [[تصنيف:حيوانات_أليفة]]</text></revision></page>
  <page><title>كلب</title><ns>0</ns>
    <revision><text xml:space="preserve">[[قط]] &lt;nowiki&gt;[[سيارة]]&lt;/nowiki&gt; [[:تصنيف:مركبات]] [[تصنيف:حيوانات أليفة]]</text></revision></page>
  <page><title>حديقة الحيوان</title><ns>0</ns>
    <revision><text xml:space="preserve">[[ملف:صورة.jpg|تصغير|[[أسد]] نائم]] [[نمر&#x200F;]] [[قط]] [[قط]] [[سيارة]] [[لا صفحة]] [[تصنيف:حيوانات]]</text></revision></page>
  <page><title>سيارة</title><ns>0</ns>
    <revision><text xml:space="preserve">تصل إلى [[حديقة_الحيوان]]، ومنها [[جاغوار (سيارة)]]. [[تصنيف:مركبات]]</text></revision></page>
  <page><title>جاغوار (سيارة)</title><ns>0</ns>
    <revision><text xml:space="preserve">[[سيارة]] فاخرة. [[تصنيف:مركبات]]</text></revision></page>
  <page><title>يغور</title><ns>0</ns>
    <revision><text xml:space="preserve">يشبه [[نمر|النمر]] و[[أسد|الأسد]]. [[تصنيف:سنوريات]]</text></revision></page>
  <page><title>يتيم</title><ns>0</ns>
    <revision><text xml:space="preserve">لا تصل إليه صفحة. [[كلب]]</text></revision></page>
  <page><title>جاغوار</title><ns>0</ns>
    <revision><text xml:space="preserve">* [[يغور]]
* [[جاغوار (سيارة)]]
{{توضيح}}</text></revision></page>
  <page><title>عربة</title><ns>0</ns>
    <revision><text xml:space="preserve">* [[سيارة]]
{{معان}}</text></revision></page>
  <page><title>هر</title><ns>0</ns><redirect title="قط"/>
    <revision><text xml:space="preserve">#تحويل [[قط]]</text></revision></page>
  <page><title>بسة</title><ns>0</ns><redirect title="هر"/>
    <revision><text xml:space="preserve">#تحويل [[هر]]</text></revision></page>
  <page><title>حلقة</title><ns>0</ns><redirect title="حلقة"/>
    <revision><text xml:space="preserve">#تحويل [[حلقة]]</text></revision></page>
  <page><title>نقاش:أسد</title><ns>1</ns>
    <revision><text xml:space="preserve">[[يتيم]]</text></revision></page>
  <page><title>قالب:صفحة معان</title><ns>10</ns>
    <revision><text xml:space="preserve">لهذا الاسم عدة معان. &lt;includeonly&gt;__DISAMBIG__&lt;/includeonly&gt;</text></revision></page>
  <page><title>قالب:معان</title><ns>10</ns><redirect title="قالب:صفحة معان"/>
    <revision><text xml:space="preserve">#تحويل [[قالب:صفحة معان]]</text></revision></page>
  <page><title>تصنيف:التصنيف الرئيسي</title><ns>14</ns>
    <revision><text xml:space="preserve">[[تصنيف:مركبات]]</text></revision></page>
  <page><title>تصنيف:حيوانات</title><ns>14</ns>
    <revision><text xml:space="preserve">[[تصنيف:التصنيف الرئيسي]] [[تصنيف:سنوريات]]</text></revision></page>
  <page><title>تصنيف:ثدييات</title><ns>14</ns>
    <revision><text xml:space="preserve">[[تصنيف:حيوانات]] [[تصنيف:ثدييات]]</text></revision></page>
  <page><title>تصنيف:سنوريات</title><ns>14</ns>
    <revision><text xml:space="preserve">[[تصنيف:ثدييات]] [[تصنيف:حيوانات]]</text></revision></page>
  <page><title>تصنيف:حيوانات أليفة</title><ns>14</ns>
    <revision><text xml:space="preserve">[[تصنيف:حيوانات]]</text></revision></page>
  <page><title>تصنيف:مركبات</title><ns>14</ns>
    <revision><text xml:space="preserve">[[تصنيف:التصنيف الرئيسي]]</text></revision></page>
  <page><title>تصنيف:قطط</title><ns>14</ns>
    <revision><text xml:space="preserve">{{تحويل تصنيف|سنوريات}}</text></revision></page>
  <page><title>تصنيف:بذرة حيوان</title><ns>14</ns>
    <revision><text xml:space="preserve">[[تصنيف:حيوانات]]</text></revision></page>
  <page><title>تصنيف:للمراجعة</title><ns>14</ns>
    <revision><text xml:space="preserve">__تصنيف_مخفي__</text></revision></page>
</mediawiki>
