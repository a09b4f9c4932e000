import{C as n,Q as t,n as r}from"./chunk-JITDHEV2.js";function m(u,o){let e=t(u,o),a=n.use().calls.flatMap(s=>s.kind==="case"?[s.id]:[]);return r(()=>e.refresh,[a.join()]),e}export{m as a};
