import{d as s}from"./chunk-5OOQSXOE.js";var t=()=>s("GET","keys").catch(()=>null);export{t as a};
